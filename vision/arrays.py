"""Names for the kinds of array that pass through this package."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

# Height x width x 3 bytes, in OpenCV's blue, green, red order.
Picture: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[Any]
