"""What the machine found in a submission, as plain typed data."""
