"""What the Ancestry page says and draws."""
