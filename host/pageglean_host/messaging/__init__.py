"""The native-messaging process. docs/protocol.md describes what it says."""
