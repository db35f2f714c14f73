"""The rule sets, as a page and in the API."""
