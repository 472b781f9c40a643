"""What course.toml says, read and checked once."""
