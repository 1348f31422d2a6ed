"""Trees cut space: regions and votes on a plane that you can edit."""
