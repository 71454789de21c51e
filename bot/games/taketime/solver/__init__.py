"""Could a deal be won with every card visible, and how?"""
