"""Connects your own training code to a Veilsum site. Keys and cryptography stay in the site's process.

`connect` is for a model held as NumPy arrays, `veilsum.pytorch.connect` for a PyTorch module, and
`veilsum.flower.run` for an object with the methods of Flower's `NumPyClient`.
"""

from veilsum._site import Site, connect
from veilsum._wire import BFLOAT16, Array, SiteError

__all__ = ["BFLOAT16", "Array", "Site", "SiteError", "connect"]
