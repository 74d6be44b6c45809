<?php
// A warning between two lines, and then a stack trace.
echo date_default_timezone_get(), "\n";
echo $undefined;
echo "after\n";
intdiv(1, 0);
