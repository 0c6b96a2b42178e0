"""Model criticism: could the model have produced the data, and do its assumptions matter?"""
