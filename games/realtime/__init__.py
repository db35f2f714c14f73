"""What every kind of WebSocket shares: the channel layer, the consumer's base and admission."""
