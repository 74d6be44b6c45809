<?php
// json_validate came with PHP 8.3.
var_dump(function_exists('json_validate'));
