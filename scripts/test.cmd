@echo off
rem Runs the tests on every core. Arguments go to pytest. Installs on first use.
setlocal
cd /d "%~dp0.."
set "python=python"
where /q py && set "python=py -3"
%python% scripts\bootstrap.py dev -m pytest -n auto %*
exit /b %errorlevel%
