"""The languages that lessonkit runs. Each is one module or package, and one row in `table`."""
