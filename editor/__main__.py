"""`python -m hexwright` is the `hexwright` command."""

from .cli.main import main

main()
