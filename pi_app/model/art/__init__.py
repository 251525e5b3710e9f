"""What pictures are made of: shapes, colours, drawing helpers, props and icons. No pygame."""
