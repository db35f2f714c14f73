"""Everything that is sent to people, tried again until it has gone."""
