#!/usr/bin/env python
from yacht_site.command import main

if __name__ == "__main__":
    main()
