"""What an audit returns."""
