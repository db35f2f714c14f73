"""What outlasts a game: results, ratings, profiles, quick match and the daily challenge."""
