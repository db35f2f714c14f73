"""Web Push: notices that reach a phone whose browser is closed."""
