"""Everything that touches the machine: messaging, the store, browsers and the command line."""

VERSION = "0.2.0"
