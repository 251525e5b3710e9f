"""The speed probe, which also notes what becomes of each line that the host wants to say."""

import sys
import time
from collections import deque

import msgspec

from pi_app.audio.announcer import Announcer
from pi_app.audio.clips import Sentence
from pi_app.audio.speaker import MixerSpeaker
from pi_app.commands import cli
from pi_app.core.speech.host import Host
from tests.bench import speed_wire as wire
from tests.bench.speed_probe import Probe


class VoiceProbe(Probe):
    def attach(self):
        super().attach()
        self.lines, self.due, self.cause_at, self.announcer = [], {}, 0, None
        self.deadline, tend = None, MixerSpeaker.tend
        perform, say = Host.perform, Announcer.say
        speak_next, speak = Announcer._speak_next, Announcer._speak

        def performed(host, cues, words, purist, now):
            # The press or the beat, however long the box took to get to it.
            self.cause_at = now
            perform(host, cues, words, purist, now)

        def tended(speaker, now, deadline):
            self.deadline = deadline
            return tend(speaker, now, deadline)

        def said(announcer, line, now):
            self.announcer = announcer
            self.due[line] = now if line.key.endswith("time_up") else self.cause_at
            if line.priority == "count" and announcer.about_eyes():
                self.lines.append({"key": line.key, "late": None})
            say(announcer, line, now)

        def spoke_next(announcer, now):
            before, self.began = deque(announcer._waiting), []
            until = speak_next(announcer, now)
            gone = (it for it in before if it not in (*announcer._waiting, *self.began))
            self.lines += ({"key": line.key, "late": None} for line in gone)
            if until and announcer._turn_came is None:
                # It waits for a sound or for the line before it.
                self.due[announcer._waiting[0]] = until
            return until

        def spoke(announcer, line, clips):
            speak(announcer, line, clips)
            own = announcer._clips.get(Sentence(line.language, line.text))
            numbered = announcer._clips.get(Sentence(line.language, line.numbered))
            if clips and clips[0] in (own, numbered):
                self.began.append(line)
                late = time.monotonic() * 1000 - self.due[line]
                named = clips[0] is own if line.numbered else None
                self.lines.append({"key": line.key, "late": late, "named": named})

        Host.perform, Announcer.say, MixerSpeaker.tend = performed, said, tended
        Announcer._speak_next, Announcer._speak = spoke_next, spoke

    def carry_out(self, order, *words):
        if order != "voice":
            return super().carry_out(order, *words)
        announcer = self.announcer
        busy = not announcer or any(
            (announcer._waiting, announcer._voice.voice_until, self.deadline)
        )
        return wire.tell("voice", msgspec.json.encode([busy, self.lines]).decode())


if __name__ == "__main__":
    VoiceProbe().attach()
    sys.exit(cli.main(["run", *sys.argv[1:]]))
