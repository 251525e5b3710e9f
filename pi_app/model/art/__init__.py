"""The one kit for pictures: shapes, colours, a pencil case, props and icons. No pygame."""
