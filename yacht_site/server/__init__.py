"""What stands between the network and Django: processes, proxies, static files and Daphne."""
