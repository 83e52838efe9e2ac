@echo off
rem Runs Veilsum on the runtime beside it.
"%~dp0..\runtime\bin\java.exe" "@%~dp0jvm.options" "-XX:SharedArchiveFile=%~dp0..\app\startup.jsa" %VEILSUM_JAVA_OPTS% -jar "%~dp0..\app\veilsum.jar" %*
exit /b %ERRORLEVEL%
