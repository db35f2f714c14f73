"""What clients send (`incoming`) and see (`outgoing`), shared by HTTP and sockets."""
