@echo off
rem A double click opens the GM's screen. With arguments, this is the `veillee` command.
if not exist "%~dp0python\python.exe" (
  echo Extract the whole zip first, then open Veillee.cmd in the new folder.
  echo Extrayez d'abord tout le zip, puis ouvrez Veillee.cmd dans le nouveau dossier.
  pause
  exit /b 1
)
if "%~1"=="" goto screen
"%~dp0python\python.exe" -I -m tracker %*
exit /b %errorlevel%
:screen
title Veillee
"%~dp0python\python.exe" -I -m tracker screen
if errorlevel 1 pause
