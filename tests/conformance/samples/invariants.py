"""What is compared for the op_db entries whose result is not unique.

Each text follows the statement `result = CALL`, in which the first tensor is `t0`.
"""

RESULTS = {}
