from django.dispatch import Signal

# With `room` and its `results`, in the transaction that ends a game which counts.
results_counted = Signal()
