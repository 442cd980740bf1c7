"""Random, well-defined GLSL programs, to find wrong code by comparison."""
