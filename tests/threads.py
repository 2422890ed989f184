import threading


def job_threads():
    return {thread for thread in threading.enumerate() if thread.name.startswith("job")}
