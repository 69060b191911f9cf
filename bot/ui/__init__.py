"""From results to what people see: cards, forms, and the one way a reply is sent."""
