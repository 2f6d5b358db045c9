"""Keywords, similar pages and topics in the store."""
