-- A name that a later version may well want for a library of its own.
return { count = 3 }
