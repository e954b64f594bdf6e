"""What is kept on the disk. See docs/storage.md."""
