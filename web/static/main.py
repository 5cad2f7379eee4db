from web.app.main import start

start()
