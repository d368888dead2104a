#!/usr/bin/env python
from taxoapp.cli import main

if __name__ == "__main__":
    main()
