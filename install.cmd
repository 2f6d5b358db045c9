@echo off
rem Install or upgrade Pageglean on Windows, from the folder that holds this script.
rem Its arguments go to `pageglean install`.
setlocal DisableDelayedExpansion
set "programs=%LOCALAPPDATA%\pageglean-program"

set "PATH=%PATH%;%USERPROFILE%\.local\bin"
call uv --version >nul 2>nul
if not errorlevel 1 goto install
echo Fetching uv, which installs Python programs, from astral.sh
powershell -NoProfile -ExecutionPolicy Bypass -Command "Invoke-RestMethod https://astral.sh/uv/install.ps1 | Invoke-Expression"

:install
rem Each installation has a folder of its own, since the files of a running host cannot be replaced.
set "name=%RANDOM%%RANDOM%"
set "UV_TOOL_DIR=%programs%\%name%"
echo Installing Pageglean
rem Not the Microsoft Store's Python, which hides what it writes from browsers.
call uv tool install --quiet --force --reinstall-package pageglean --managed-python --python 3.13 "%~dp0."
if errorlevel 1 goto failed
rem This puts the `pageglean` command on PATH in new terminals. Browsers do not need it.
call uv tool update-shell --quiet >nul 2>nul
"%UV_TOOL_DIR%\pageglean\Scripts\python.exe" -m pageglean_host.cli install %*
if errorlevel 1 goto stopped

pushd "%programs%"
for /d %%f in (*) do if not "%%f" == "%name%" rmdir /s /q "%programs%\%%f" 2>nul
popd
rem After a double click, the window would close on the last step.
if "%~1" == "" pause
exit /b 0

:failed
rmdir /s /q "%UV_TOOL_DIR%" 2>nul
echo Pageglean was not installed, and nothing was changed. The lines above say why.
:stopped
if "%~1" == "" pause
exit /b 1
