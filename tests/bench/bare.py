"""The plain scripts that the box is measured against. Each imports only what it needs."""

import os
import sys
import time

import pygame

SIZE = (1920, 1080)


def open_screen():
    pygame.display.init()
    return pygame.display.set_mode(SIZE)


def first_flip():
    pygame.display.flip()
    os.write(1, f"{time.monotonic()}\n".encode())


def start():
    """Imports pygame and gpiozero, opens screen and mixer, and flips."""
    import gpiozero  # noqa: F401

    open_screen().fill("navy")
    pygame.mixer.init(48000)
    first_flip()
    sys.stdin.read()


def clock():
    """Redraws the seconds 60 times a second."""
    screen, pace, began = open_screen(), pygame.Clock(), time.monotonic()
    pygame.font.init()
    font = pygame.Font(None, 720)
    first_flip()
    while True:
        pygame.event.get()
        screen.fill("navy")
        seconds = font.render(str(int(began - time.monotonic()) % 60), True, "white")
        screen.blit(seconds, seconds.get_rect(center=screen.get_rect().center))
        pygame.display.flip()
        pace.tick(60)


def idle():
    """Only polls events 60 times a second."""
    open_screen()
    pace = pygame.Clock()
    first_flip()
    while True:
        pygame.event.get()
        pace.tick(60)


def press():
    """A gpiozero callback wakes a thread, which plays a sound."""
    from queue import SimpleQueue

    import wire
    from gpiozero import Button
    from gpiozero.pins.mock import MockFactory

    factory, presses, plays = MockFactory(), SimpleQueue(), SimpleQueue()
    pygame.mixer.init(48000)
    sound, channel = pygame.mixer.Sound(buffer=bytes(9600)), pygame.mixer.Channel(0)
    button = Button(17, pin_factory=factory)
    button.when_pressed = lambda: presses.put(None)
    wire.obey(
        pin=lambda number, down: wire.drive(factory, number, down),
        report=lambda: wire.tell({"played": plays.get(), "finished": True}),
    )
    wire.tell(time.monotonic())
    while True:
        presses.get()
        channel.play(sound)
        plays.put(time.monotonic())


if __name__ == "__main__":
    {"start": start, "clock": clock, "idle": idle, "press": press}[sys.argv[1]]()
