server:
  address: 127.0.0.1
  port: 0
