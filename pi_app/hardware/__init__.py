"""Buttons, lamp and buzzer on gpiozero, and the service manager."""
