import sys

from lessonkit.cli.main import start

sys.exit(start())
