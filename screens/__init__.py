"""What a seat looks at. It has no models."""
