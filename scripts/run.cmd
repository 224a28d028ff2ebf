@echo off
rem Runs hexfire with these arguments, or "hexfire serve" with none. Installs on first use.
setlocal
set "python=python"
where /q py && set "python=py -3"
set arguments=%*
if not defined arguments set arguments=serve
%python% "%~dp0bootstrap.py" run -m hexfire %arguments%
exit /b %errorlevel%
