"""Trains the net that hears calls. docs/voice.md has the commands."""
