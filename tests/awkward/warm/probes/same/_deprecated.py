import os
import sys
import warnings

NAME = os.path.basename(sys.argv[0])
warnings.warn("this module is going", DeprecationWarning, stacklevel=2)
