"""One module for each thing that people do. Pages, the API, sockets and the admin site call these."""
