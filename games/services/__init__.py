"""One module for each thing that people do. Pages, API, sockets and admin all call these.

Those at the top run a table.
"""
