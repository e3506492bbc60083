"""Turns libworld's public headers into bindings."""
