"""Who someone is: guests, accounts, their mail and their data."""
