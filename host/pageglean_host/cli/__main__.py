"""`python -m pageglean_host.cli`, for when the `pageglean` command is not on PATH."""

from pageglean_host.cli import main

main()
