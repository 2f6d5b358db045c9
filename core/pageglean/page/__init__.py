"""From a file or a live DOM to a snapshot, its blocks and its main content."""
