"""What makes the site its host's own: its gate, its page, its daily backups and its overview."""
