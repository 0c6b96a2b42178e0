"""Which drugs doctors prescribe at a visit. It describes practice, and is not medical advice."""
