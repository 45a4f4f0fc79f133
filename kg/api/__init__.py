"""What stands behind `kg.build` and `kg.Graph`: the stages put together, and the records they return."""
