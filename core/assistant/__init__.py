"""The jobs that the user can give their own language model. It proposes, and Muse checks what it says."""
