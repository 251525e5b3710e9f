"""The SDL calls that can block, made without Python's global lock.

pygame holds that lock while it reads events or shows part of a frame, so a stalled screen would
stall the controller, and players with their eyes closed would hear time-up late. ctypes lets go of
the lock for each call.
"""

import ctypes
from collections.abc import Sequence

import pygame
import pygame.base

# Looking through pygame's own module finds the very SDL that it uses.
library = ctypes.CDLL(pygame.base.__file__)
library.SDL_GetWindowFromID.restype = library.SDL_JoystickOpen.restype = ctypes.c_void_p
library.SDL_JoystickClose.argtypes = (ctypes.c_void_p,)
library.SDL_UpdateWindowSurfaceRects.argtypes = (ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int)
library.SDL_SetWindowFullscreen.argtypes = (ctypes.c_void_p, ctypes.c_uint32)
library.SDL_SetWindowDisplayMode.argtypes = (ctypes.c_void_p, ctypes.c_void_p)

FULLSCREEN_DESKTOP = 0x1001


class DisplayMode(ctypes.Structure):
    _fields_ = (
        ("format", ctypes.c_uint32),
        ("w", ctypes.c_int),
        ("h", ctypes.c_int),
        ("refresh_rate", ctypes.c_int),
        ("driverdata", ctypes.c_void_p),
    )


def read_events() -> list[pygame.Event]:
    library.SDL_PumpEvents()
    return pygame.event.get(pump=False)


def flip(window: pygame.Window, rects: Sequence[pygame.Rect]) -> None:
    """Show these parts of the window's surface."""
    numbers = (ctypes.c_int * (4 * len(rects)))(*(number for rect in rects for number in rect))
    handle = library.SDL_GetWindowFromID(window.id)
    if library.SDL_UpdateWindowSurfaceRects(handle, numbers, len(rects)) < 0:
        raise pygame.error(pygame.get_error())


def ask_for_mode(window: pygame.Window, size: tuple[int, int], hertz: int) -> None:
    """SDL takes the nearest mode that the screen offers. pygame cannot name a rate."""
    mode = DisplayMode(0, *size, hertz)
    library.SDL_SetWindowDisplayMode(library.SDL_GetWindowFromID(window.id), ctypes.byref(mode))


def go_fullscreen(window: pygame.Window) -> None:
    library.SDL_SetWindowFullscreen(library.SDL_GetWindowFromID(window.id), FULLSCREEN_DESKTOP)
