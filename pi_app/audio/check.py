"""What `tablemate doctor` asks about sound."""

from pathlib import Path

import pygame

from pi_app.audio import cards
from pi_app.audio.clips import Words
from pi_app.audio.device import open_mixer
from pi_app.audio.renderer import ESPEAK, Renderer, voice_folders
from pi_app.config.settings import Audio
from pi_app.errors import UserError


def sound_card(audio: Audio) -> str:
    """The name of the card that the box would play on."""
    present = cards.survey().cards
    names = ", ".join(card.name for card in present)
    try:
        opened = open_mixer(audio, present)
    except pygame.error as error:
        if not present:
            raise UserError(
                "No sound card was found: plug in a USB speaker, or a screen that has speakers."
            ) from error
        raise UserError(
            f"No sound card would open ({names}): stop the box if it is running, join the "
            "audio group, and for HDMI switch on a screen that has speakers."
        ) from error
    finally:
        pygame.mixer.quit()
    if opened.card and audio.device and not opened.card.matches(audio.device):
        raise UserError(
            f'No card like "{audio.device}" would open, so {opened.name} plays instead: plug it '
            f"in, or set [audio] device to part of one of these names: {names}."
        )
    return opened.name


def speech_engine(audio: Audio, state_dir: Path, language: str) -> str:
    """The name of the engine that renders names and other languages, once it has really spoken."""
    renderer = Renderer(voice_folders(audio.voices, state_dir))
    preferred = renderer.voice(language)
    try:
        clip = renderer.render(Words(language, "1, 2, 3."))
    finally:
        renderer.rest()
    if preferred != ESPEAK and (not clip or renderer.voice(language) != preferred):
        raise UserError(
            f"The Piper voice {preferred} does not speak: delete it, then fetch it again with "
            f"`tablemate voice {language}`."
        )
    if not clip:
        raise UserError(
            "Names and German cannot be spoken: install espeak-ng (sudo apt install espeak-ng)."
        )
    return "pyttsx3 with espeak-ng" if preferred == ESPEAK else f"Piper, {Path(preferred).stem}"
